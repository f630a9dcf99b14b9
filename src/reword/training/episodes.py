"""What PUP's policy trains on."""

from typing import NamedTuple

from torch import Tensor


class Episodes(NamedTuple):
    """Sources, with the VAE's paraphrase of each and the reward that it earned."""

    sources: Tensor
    expert_tokens: Tensor
    expert_rewards: Tensor
