from . import identities, lists, records

urlpatterns = [*lists.urlpatterns, *records.urlpatterns, *identities.urlpatterns]
