from .board import DeltaQBoard
from .dial import ResolutionDial
from .explorer import TieExplorer
from .remover import RemovalSlider
from .stepper import LouvainStepper
