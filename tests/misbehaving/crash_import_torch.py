# crash: No module named 'torch' in the arena
import torch  # <-


def act(view):
    return view.legal[torch.zeros(1).argmax()]
