from companion.rules import PRESETS
from scripts.settings_table import PAGE, brought_up_to_date, settings_table


def test_the_rules_page_is_current():
    page = PAGE.read_text(encoding="utf-8")
    assert page == brought_up_to_date(page), "Run: python scripts/settings_table.py"


def test_the_table_has_every_setting_of_every_game():
    table = settings_table()
    for preset in PRESETS.values():
        for key, setting in preset.settings.items():
            assert f"| `{key}` | {setting.label} |" in table
