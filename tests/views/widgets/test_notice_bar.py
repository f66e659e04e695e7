import pytest
from PySide6.QtWidgets import QLabel, QPushButton

from pcadesk.i18n import message
from pcadesk.model.notices import Fix, Level, Notice
from pcadesk.views.intents import Intents
from pcadesk.views.widgets.notice_bar import NoticeBar

SAYS = message("test-notice-bar", "{words}")
OPTION = Fix(SAYS(words="Option"), {"missing": "mean"})
READING = Fix(SAYS(words="Reading"), reading={"transpose": True})
WARNING = Notice(SAYS(words="Careful"), columns=("x",), fixes=(OPTION, READING))
INFO = Notice(SAYS(words="Noted"), Level.INFO)


def shown(bar, kind):
    return {each.text(): each for each in bar.findChildren(kind) if each.isVisible()}


@pytest.mark.parametrize(("notices", "more"), [([INFO, WARNING], "1 more"), ([WARNING], "More")])
def test_the_first_warning_has_two_buttons_and_the_rest_are_one_click_away(qtbot, notices, more):
    qtbot.addWidget(bar := NoticeBar(Intents()))
    bar.show_notices(notices)
    assert shown(bar, QLabel).keys() == {"Careful"}
    assert shown(bar, QPushButton).keys() == {"Show", "Option", more}
    bar.more.click()
    assert shown(bar, QLabel).keys() == {notice.text for notice in notices}
    assert shown(bar, QPushButton).keys() == {"Option", "Reading", "Show", "Fewer"}


def test_a_dialog_offers_only_to_read_again(qtbot):
    intents = Intents()
    qtbot.addWidget(bar := NoticeBar(intents, reading_fixes_only=True))
    bar.show_notices([WARNING])
    [button] = shown(bar, QPushButton).values()
    with qtbot.waitSignal(intents.fix_chosen) as chosen:
        button.click()
    assert chosen.args == [READING, WARNING]
