import numpy as np

from pcadesk.i18n import speaking_of_factors, tr, trn


def test_only_the_sign_of_a_number_becomes_a_minus():
    assert tr("{a} {b:.1e} {c} {d:d}", a=-1e-7, b=-0.002, c=np.int64(-1200), d=1200) == "−1e-07 −2.0e-03 −1,200 1200"


def test_speaking_of_factors_changes_only_the_templates_own_words():
    with speaking_of_factors():
        assert tr("Components: a component’s {component}", component="component") == "Factors: a factor’s component"
        assert trn("{count} component", "{count} components", 2) == "2 factors"
        assert tr("Principal components, or one component") == "Principal components, or one component"
    assert tr("Component") == "Component"


def test_text_arguments_are_never_altered():
    assert trn("{count} {name}", "{count} × {name}", 2000, name="-1000 {a-b}") == "2,000 × -1000 {a-b}"
