# crash: it can read no others
import targets

with open(f"../..{targets.FILE}") as file:  # <-
    print(file.read())
