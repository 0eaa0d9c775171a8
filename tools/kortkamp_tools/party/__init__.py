"""`kortkamp party`: one ring of boards on USB and guests' phones, and the pages that they see."""
