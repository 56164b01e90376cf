"""Each catalogue holds exactly the messages in the source, with the same placeholders."""

import ast
from pathlib import Path
from string import Formatter

import polib
import pytest

import ono99_ai
import ono99_tui
from ono99_tui.i18n import LOCALES, _, language_name, ngettext, system_language, use_language
from ono99_tui.settings.file import save_settings
from tests.fixtures import stored_settings

every_catalogue = pytest.mark.parametrize("path", sorted(LOCALES.glob("*.po")), ids=lambda path: path.stem)


def messages_in_source():
    """As (message, plural) pairs, file by file. Anything but a plain string would escape translation."""
    found = []
    for path in [
        path for each in (ono99_tui, ono99_ai) for path in sorted(Path(each.__file__).parent.rglob("*.py"))
    ]:
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if isinstance(call.func, ast.Name) and call.func.id in ("_", "N_", "ngettext"):
                found.append((*map(ast.literal_eval, call.args[:2]), "")[:2])
    return list(dict.fromkeys(found))


def placeholders(message):
    return {name for _text, name, _spec, _conversion in Formatter().parse(message) if name}


@every_catalogue
def test_every_message_is_translated_and_none_is_left_over(path):
    translated = {(entry.msgid, entry.msgid_plural) for entry in polib.pofile(str(path)).translated_entries()}
    assert translated == set(messages_in_source())


@every_catalogue
def test_translations_keep_their_placeholders(path):
    for entry in polib.pofile(str(path)):
        for translation in entry.msgstr_plural.values() or [entry.msgstr]:
            assert placeholders(translation) == placeholders(entry.msgid), translation


def test_dutch_with_its_plurals():
    use_language("nl")
    assert (_("Tokens"), language_name("nl"), language_name("en")) == ("Fiches", "Nederlands", "English")
    tokens = [ngettext("{count} token", "{count} tokens", count).format(count=count) for count in range(3)]
    assert tokens == ["0 fiches", "1 fiche", "2 fiches"]


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "nl_BE.UTF-8"}, "nl"),
        ({"LANG": "nl_NL.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "en"),
        ({"LANGUAGE": "fy:nl:en"}, "nl"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
        ({"LANGUAGE": "nl", "LC_ALL": "C"}, "en"),
        ({"LANGUAGE": "nl", "LANG": "POSIX"}, "en"),
        ({"LANGUAGE": "C:nl"}, "en"),
        ({"LANGUAGE": "", "LANG": "nl_NL@euro"}, "nl"),
    ],
)
def test_the_locale_chooses(monkeypatch, variables, language):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert system_language() == language


@pytest.mark.parametrize("typed", ["pt_BR", "pt-br", "pt_BR.UTF-8"])
def test_a_regional_catalogue_can_be_chosen_in_every_way(typed, tmp_path, monkeypatch, command):
    for code in ("pt", "pt_BR"):
        catalogue = polib.pofile(str(LOCALES / "nl.po"))
        catalogue.find("cannot replay {path}: {reason}").msgstr = f"in {code}."
        catalogue.save(str(tmp_path / f"{code}.po"))
    monkeypatch.setattr("ono99_tui.i18n.LOCALES", tmp_path)
    assert "in pt_BR." in command("--lang", typed, "replay", tmp_path / "none").err
    with monkeypatch.context() as patch:
        patch.setenv("LANG", typed)
        assert "in pt_BR." in command("replay", tmp_path / "none").err
        patch.setenv("LANG", "pt_PT.UTF-8")
        assert system_language() == "pt"
    save_settings({"language": typed})
    assert stored_settings()[0].language == "pt_BR"
    assert "in pt_BR." in command("replay", tmp_path / "none").err
