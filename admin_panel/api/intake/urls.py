from django.urls import path

from . import feeds, uploads

urlpatterns = [
    path("uploads/", uploads.UploadsView.as_view()),
    path("uploads/<int:key>/", uploads.UploadView.as_view()),
    path("uploads/<int:key>/preview/", uploads.PreviewView.as_view()),
    path("uploads/<int:key>/start/", uploads.StartView.as_view()),
    path("uploads/<int:key>/rejects/", uploads.RejectsView.as_view()),
    path("feeds/", feeds.FeedsView.as_view()),
    path("feeds/opml/", feeds.OpmlView.as_view()),
    path("feeds/<int:key>/", feeds.FeedView.as_view()),
    path("feeds/<int:key>/check/", feeds.CheckView.as_view()),
]
