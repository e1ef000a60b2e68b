"""The operator's pages, inside Django's admin."""

from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group, User

from matches.models import League, Notice, Run, Site, Zone

from .branding import SiteAdmin
from .leagues import LeagueAdmin
from .notices import NoticeAdmin
from .operators import OperatorSite
from .warming import RunAdmin, ZoneAdmin

site = OperatorSite()
site.register(League, LeagueAdmin)
site.register(Notice, NoticeAdmin)
site.register(Zone, ZoneAdmin)
site.register(Run, RunAdmin)
site.register(Site, SiteAdmin)
site.register(User, UserAdmin)
site.register(Group, GroupAdmin)
