"""The libpq parameters in a provider's URL, which SQLAlchemy parses but asyncpg would refuse.

No message here quotes a value, since any of them may be a secret.
"""

import os
import re
import ssl
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL

_TIMEOUT_SECONDS = 15
_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_VERSIONS = {
    "ssl_min_protocol_version": "minimum_version",
    "ssl_max_protocol_version": "maximum_version",
}
_TLS = ("sslmode", "sslpassword", "sslnegotiation", *_FILES, *_VERSIONS)
# Each parameter that goes to the server, and the server's name for it.
_FOR_SERVER = {
    "application_name": "application_name",
    "options": "options",
    "schema": "search_path",
}
_FOR_DRIVER = re.compile(
    "host|port|user|password|database|passfile|service|servicefile|target_session_attrs"
    "|krbsrvname|gsslib|direct_tls|command_timeout|prepared_statement_cache_size"
)
# Matched against `name=value`, because some are harmless only with one value.
_HARMLESS = re.compile(
    r"(connection_limit|pool_timeout|pool_mode|statement_cache_size|keepalives\w*|tcp_user_timeout"
    "|timeout|client_encoding|supa|workaround|uselibpqcompat)=.*"
    "|schema=public|sslsni=1|(gssencmode|channel_binding)=(prefer|disable)"
)


@dataclass(frozen=True, slots=True)
class Address:
    """How to reach a server, and `notes` on whatever is not done just as the URL says."""

    url: URL
    arguments: dict[str, Any]
    pooled: bool
    notes: list[str]


def read_address(url: URL) -> Address:
    """Account for every parameter. Raises `ValueError` for one that cannot be honoured."""
    for_driver = {name: value for name, value in url.query.items() if _FOR_DRIVER.fullmatch(name)}
    given: dict[str, str] = {}
    notes: list[str] = []
    for name, (value, *repeats) in url.normalized_query.items():
        if name in for_driver:
            continue
        if set(repeats) - {value}:
            raise ValueError(f"{_named(name, value)} is given twice")
        if _HARMLESS.fullmatch(f"{name}={value}"):
            notes.append(f"The database URL's {name} is ignored: Nocturne does not need it.")
        else:
            given[name] = value
    if not (seconds := given.pop("connect_timeout", str(_TIMEOUT_SECONDS))).isdecimal():
        raise ValueError("connect_timeout must be a whole number of seconds")
    arguments = {
        "timeout": int(seconds) or None,
        "server_settings": {to: given.pop(by) for by, to in _FOR_SERVER.items() if by in given},
        **_tls(given, notes),
    }
    pooled = given.pop("pgbouncer", "false").lower() not in ("false", "0")
    if given:
        raise ValueError(f"Nocturne cannot honour {_named(*given.popitem())}")
    return Address(url.set(query=for_driver), arguments, pooled, notes)


def _named(name: str, value: str) -> str:
    """What looks like a parameter may be the tail of a password that holds an @ and a ?."""
    if re.fullmatch(r"[\w.-]+", name) and "@" not in value:
        return f"the parameter {name}"
    return "what follows the ? (in a password, write @ as %40 and ? as %3F)"


def _tls(given: dict[str, str], notes: list[str]) -> dict[str, Any]:
    """Take the TLS parameters out of `given`. The result is never weaker than they ask."""
    tls = {name: given.pop(name) for name in _TLS if name in given}
    if alias := given.pop("ssl", None):
        meant = {"true": "verify-full", "false": "disable"}.get(alias, alias)
        if tls.setdefault("sslmode", meant) != meant:
            raise ValueError("ssl and sslmode disagree, so keep only sslmode")
    if tls.get("sslmode", "prefer") not in _MODES:
        raise ValueError(f"sslmode must be one of {', '.join(_MODES)}")
    for name in _FILES:
        if name in tls and (name, tls[name]) != ("sslrootcert", "system"):
            tls[name] = os.path.expanduser(tls[name])
            if not os.path.isfile(tls[name]):
                raise ValueError(f"{name} names no file")

    if given.get("channel_binding") == "require":
        del given["channel_binding"]
        _at_least("verify-full", tls, "channel_binding")
        notes.append(
            "The driver cannot do channel_binding=require, so Nocturne verifies the server's "
            "certificate and name instead, as sslmode=verify-full does."
        )
    elif "sslrootcert" in tls:
        # The driver would otherwise leave the authority unused.
        mode = "verify-full" if tls["sslrootcert"] == "system" else "verify-ca"
        if _at_least(mode, tls, "sslrootcert"):
            notes.append(f"The database URL has sslrootcert, so it is read as sslmode={mode}.")

    usual = os.path.isfile(os.path.expanduser("~/.postgresql/root.crt"))
    authority = tls.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    # asyncpg reads libpq's TLS parameters only from a URL, and does not know `system`.
    arguments: dict[str, Any] = {"dsn": f"postgresql://?{urlencode(tls)}"}
    if tls.get("sslmode") == "verify-full" and (authority == "system" or not (authority or usual)):
        arguments["ssl"] = _trusting_the_system(tls)
    return arguments


def _at_least(mode: str, tls: dict[str, str], cause: str) -> bool:
    """Raise `sslmode` to `mode`. Returns whether it was lower."""
    asked = tls.get("sslmode") or os.environ.get("PGSSLMODE", "prefer")
    if tls.get("sslmode") == "disable":
        raise ValueError(f"{cause} needs TLS, which sslmode turns off")
    lower = asked not in _MODES[_MODES.index(mode) :]
    tls["sslmode"] = mode if lower else asked
    return lower


def _trusting_the_system(tls: dict[str, str]) -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    try:
        if "sslcert" in tls:
            context.load_cert_chain(tls["sslcert"], tls.get("sslkey"), tls.get("sslpassword", ""))
        if "sslcrl" in tls:
            context.load_verify_locations(tls["sslcrl"])
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    except OSError:
        raise ValueError(
            "sslcert, sslkey or sslcrl cannot be read, or sslpassword is wrong"
        ) from None
    for name, attribute in _VERSIONS.items():
        if name in tls:
            if tls[name] not in ("TLSv1.2", "TLSv1.3"):
                raise ValueError(f"{name} must be TLSv1.2 or TLSv1.3")
            setattr(context, attribute, ssl.TLSVersion[tls[name].replace(".", "_")])
    return context
