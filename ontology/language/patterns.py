"""Regular expressions that stay compiled. The reader and its fixes try far more of them than `re` keeps."""

import re
from functools import lru_cache


@lru_cache(maxsize=4096)
def compiled(pattern: str, flags: int = 0) -> re.Pattern[str]:
    return re.compile(pattern, flags)
