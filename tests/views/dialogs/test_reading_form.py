from pcadesk.model.options.declarations import Reading
from pcadesk.views.dialogs.reading_form import ReadingForm


def test_a_skipped_rule_is_shown_and_can_be_taken_back(qtbot):
    qtbot.addWidget(form := ReadingForm(Reading(), ()))
    assert form.skip_rule.isHidden()
    form.change({"skip_rule": ("below-limit",)})
    assert (form.skip_rule.isHidden(), form.reading().skip_rule) == (False, ("below-limit",))
    form.skip_rule.clear()
    assert form.reading() == Reading()
