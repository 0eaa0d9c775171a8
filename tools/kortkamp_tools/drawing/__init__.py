"""Pictures of virtual handhelds, for the window and for films."""
