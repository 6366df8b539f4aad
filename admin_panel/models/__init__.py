from .analytics import Change, Label, ListTotal, Shelf
from .staff import ApprovedReview, AuditEntry, ClearedPair, Picture, Plan

__all__ = ["ApprovedReview", "AuditEntry", "Change", "ClearedPair", "Label", "ListTotal", "Picture", "Plan", "Shelf"]
