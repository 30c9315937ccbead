from .board import DeltaQBoard
from .dial import ResolutionDial
from .stepper import LouvainStepper
