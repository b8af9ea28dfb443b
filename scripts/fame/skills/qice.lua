-- A Nullification is never used at will, so it needs no exception.
sgs.skill("qice"):convert({
  into = { type = "trick" },
  at_will = true,
  limit = "phase",
  cards = {
    from = "hand",
    playable = false,
    count = function(me)
      return math.max(me.hand_size, 1)
    end,
  },
})
