"""What every command needs: errors, reading files, the boards, and finding a game's file."""
