// Two files that use a large record share one copy of it.
#include "large.hpp"

tinylimb::flash_bytes as_seen_from_second_file() { return large_record::locate(); }
