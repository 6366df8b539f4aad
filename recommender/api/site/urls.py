from django.urls import path

from . import account, catalogue, marks, passwords, people, session, taste

urlpatterns = [
    path("session/", session.SessionView.as_view()),
    path("register/", account.RegistrationView.as_view()),
    path("account/", account.AccountView.as_view()),
    path("download/", account.DownloadView.as_view()),
    path("erase/", account.ErasureView.as_view()),
    path("password/", passwords.PasswordView.as_view()),
    path("password/forgotten/", passwords.ForgottenView.as_view()),
    path("password/reset/", passwords.ResetView.as_view()),
    path("channels/", catalogue.ChannelsView.as_view()),
    path("item/", catalogue.ItemView.as_view()),
    path("marks/", marks.MarksView.as_view()),
    path("views/", marks.ViewsView.as_view()),
    path("forget/", marks.ForgetView.as_view()),
    path("undo/", marks.UndoView.as_view()),
    path("shelf/", marks.ShelfView.as_view()),
    path("taste/", taste.TasteView.as_view()),
    path("taste/seed/", taste.SeedView.as_view()),
    path("reviews/", people.ReviewsView.as_view()),
    path("people/<int:key>/", people.PersonView.as_view()),
    path("following/", people.FollowingView.as_view()),
    path("following/<int:key>/", people.FollowView.as_view()),
]
