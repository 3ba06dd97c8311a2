"""The stage on which two fighters are measured: no map, no darkness and no help."""

from domain.core.say import Words
from domain.state.battle import Side
from domain.state.pack import Mission

OPEN_GROUND = Mission(name=Words(), map="", zones=((), ()))
DUELLISTS = (Side(warband=1, name="", leader=1), Side(warband=2, name="", leader=2))
