import pytest

from decklog_infra.keyring import Keyring, verify
from tests.support.logbook import KEYRING


def test_what_derives_from_a_secret_never_changes():
    """Worked out with openssl. A change would strand every stored game's pending seed and tokens."""
    assert KEYRING.public_key == "cd12f6880d0b0939fe69176d53122b0388775478f452a755df1a0af282feca9e"
    assert KEYRING.seed("g", "h", "t").hex() == "ce594fc36e872060880ab51d1d49f4a972185cab7a4b16a930b78e34490ab2f0"
    assert KEYRING.token("g", "umpire") == "g.umpire.0.8pajM3MNVrxdNrQCtOBYmHP3OELuRjKK"


def test_a_token_names_its_seat_and_cannot_be_altered():
    token = KEYRING.token("g", "british", 2)
    assert KEYRING.read_token(token) == ("g", "british", 2)
    for altered in (token.replace("british", "umpire"), token.replace(".2.", ".02."), token[:-1], "é" + token, ""):
        assert KEYRING.read_token(altered) is None
    assert Keyring("another secret").read_token(token) is None


@pytest.mark.parametrize("key", ["", "zz", "00" * 32, Keyring("another").public_key])
def test_a_signature_verifies_under_its_own_key_alone(key):
    assert verify(KEYRING.public_key, b"text", KEYRING.sign(b"text"))
    assert not verify(key, b"text", KEYRING.sign(b"text"))
