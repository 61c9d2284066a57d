# memory: limit of 64 MB
with open("big", "wb") as file:
    for _ in range(200):
        file.write(bytes(2**20))  # <-
