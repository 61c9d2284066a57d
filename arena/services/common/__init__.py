"""What every subject needs: refusals, times, match settings and downloads."""
