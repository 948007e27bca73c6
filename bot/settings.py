"""Settings, read from the environment or a `.env` file."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import SetupError

DEFAULT_CONNECTIONS = 10

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


def with_driver(url: str) -> str:
    """Turn a plain database URL into one that names the async driver."""
    scheme, separator, rest = url.strip().partition("://")
    driver = _DRIVERS.get(scheme, scheme)
    if not separator or driver not in _DRIVERS.values():
        raise ValueError("use sqlite:///path/to/file.db or postgresql://user:password@host/name")
    if driver.startswith("sqlite") and (not rest.startswith("/") or rest in ("/", "/:memory:")):
        raise ValueError("name a file after three slashes, as in sqlite:///data/nocturne.db")
    return f"{driver}://{rest}"


class Settings(BaseSettings):
    """Everything a host can configure. `.env.example` explains each setting."""

    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default="sqlite:///data/nocturne.db", repr=False)
    # At the least, one each for the shard lock, transactions and single statements.
    database_connections: int = Field(default=DEFAULT_CONNECTIONS, ge=3)
    backup_dir: Path | None = None
    backup_keep: int = Field(default=7, ge=0)
    games: Literal["gloria", "noctvale", "both"] = "both"
    dev_guild_id: int | None = Field(default=None, gt=0)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"

    @field_validator("database_url")
    @classmethod
    def _name_the_driver(cls, url: str) -> str:
        return with_driver(url)

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: object) -> str:
        return str(level).strip().upper()

    @field_validator("games", mode="before")
    @classmethod
    def _lower_case(cls, games: object) -> str:
        return str(games).strip().lower()

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, ids: object) -> object:
        return ids.strip("[] ").replace(",", " ").split() if isinstance(ids, str) else ids

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("SHARD_IDS needs SHARD_COUNT, the total over all processes")
        if not self.shard_ids or not set(self.shard_ids) <= set(range(self.shard_count)):
            raise ValueError(f"SHARD_IDS must list numbers from 0 to {self.shard_count - 1}")
        return self


def load_settings() -> Settings:
    """Read the settings, or say in one line which is wrong."""
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0]).upper() if problem["loc"] else "A setting"
        cause = problem["msg"].removeprefix("Value error, ")
        raise SetupError(f"{name} is wrong: {cause}. Fix it in .env or the environment.") from None
    except UnicodeDecodeError:
        raise SetupError(".env is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SetupError(f".env cannot be read: {error.strerror}.") from None
