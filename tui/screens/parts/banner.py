"""A warband's banner on the screen: its sign and its name, in its colour."""

from domain.state.banners import COLOURS, banner_of
from domain.state.campaign import Campaign
from tui.widgets.lines import Line, Span
from tui.widgets.theme import BAND_ROLES

COLOUR_ROLES = dict(zip(COLOURS, BAND_ROLES, strict=True))


def band_role(campaign: Campaign, warband_id: int) -> str:
    return COLOUR_ROLES[banner_of(campaign, warband_id).colour]


def band_sign(campaign: Campaign, warband_id: int) -> Span:
    """One cell."""
    return Span(banner_of(campaign, warband_id).glyph, band_role(campaign, warband_id))


def banner(campaign: Campaign, warband_id: int) -> Line:
    sign = band_sign(campaign, warband_id)
    return [Span(f"{sign.text} ", sign.role), Span(campaign.warband(warband_id).name, sign.role)]
