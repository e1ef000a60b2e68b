"""How a provider that keeps its own data tells the layers above it that some has changed."""

from django.dispatch import Signal

# Send it once the change is committed, or a refresh could read the old rows again:
#
#     changed.send(sender, feed="archive/ipl", days=[date(2022, 5, 29)], match_ids=["1312200"])
#
# days:      the provider's days whose scoreboards changed. Their seasons' tables go with them.
# match_ids: the matches whose fragments changed. Either list may be left out.
# purge:     true if those matches' old fragments must not be shown even while they are refreshed.
# tables:    false if only scores have changed: no result, and no match's day.
# at_once:   true if loads are cheap, and the next reader must not get the old match or table.
#
# It raises `cachelayer.Unavailable` if the cache cannot be told.
changed = Signal()
