from . import lists, records

urlpatterns = [*lists.urlpatterns, *records.urlpatterns]
