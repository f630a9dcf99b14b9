"""The special tokens, which have the same ids in every vocabulary."""

SPECIALS = ("<unk>", "<pad>", "<sos>", "<eos>")
UNK, PAD, SOS, EOS = range(len(SPECIALS))
