"""A small copy of an uploaded picture. Call it in the worker: a decoder can be made to hang."""

import base64
import io

from bot.errors import UserError
from bot.models import limits

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_MEGAPIXELS = 50
_SIDES = (256, 192, 128, 96, 64)


def shrink(data: bytes) -> str:
    """As WebP in Base64: upright, still, and without metadata such as where it was taken."""
    from PIL import Image, ImageOps  # loaded on first use, to keep an idle bot small

    try:
        opened = Image.open(io.BytesIO(data), formats=_FORMATS)
        if opened.width * opened.height > _MEGAPIXELS * 10**6:
            raise Image.DecompressionBombError
        opened.thumbnail((1024, 1024))
        image = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise UserError(f"That picture is over {_MEGAPIXELS} megapixels. Shrink it.") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise UserError("That file is damaged, or is no PNG, JPEG, GIF or WebP picture.") from None
    for side in _SIDES:
        image.thumbnail((side, side))
        image.save(small := io.BytesIO(), "WEBP", quality=80)
        if small.tell() <= limits.PICTURE_BYTES:
            break
    return base64.b64encode(small.getvalue()).decode()
