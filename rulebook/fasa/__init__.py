"""Gray-area task rolls for the FASA Star Trek role-playing game."""
