from .board import DeltaQBoard
