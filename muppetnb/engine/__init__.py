"""What any game is: its state, board file, observable model, saves and pictures. These names make one."""

from muppetnb.engine.art import GameArt, Marks
from muppetnb.engine.art.geometry import placed
from muppetnb.engine.art.icons import die_face
from muppetnb.engine.art.shapes import Circle, Layer, Line, Picture, Point, Polygon, Rect, Shape, Text
from muppetnb.engine.board import Board
from muppetnb.engine.controls import Action, Controls, Picker, RealDice, SetUpField, ThrowingPicker
from muppetnb.engine.definition import GameDefinition, definition_of, register_game
from muppetnb.engine.errors import BoardError, IllegalMove
from muppetnb.engine.game import Game
from muppetnb.engine.grid import GridBoard
from muppetnb.engine.history import ActionColumns, Step
from muppetnb.engine.saves import SetUp
from muppetnb.engine.state import State, Transition, View
from muppetnb.engine.words import GameWords

__all__ = [
    "Action",
    "ActionColumns",
    "Board",
    "BoardError",
    "Circle",
    "Controls",
    "Game",
    "GameArt",
    "GameDefinition",
    "GameWords",
    "GridBoard",
    "IllegalMove",
    "Layer",
    "Line",
    "Marks",
    "Picker",
    "Picture",
    "Point",
    "Polygon",
    "RealDice",
    "Rect",
    "SetUp",
    "SetUpField",
    "Shape",
    "State",
    "Step",
    "Text",
    "ThrowingPicker",
    "Transition",
    "View",
    "definition_of",
    "die_face",
    "placed",
    "register_game",
]
