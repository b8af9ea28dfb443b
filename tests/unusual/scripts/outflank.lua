-- After a Slash misses you, change seats with a neighbour of its user.
sgs.skill("outflank"):on("card_offset", {
  whose = "other",
  card = "slash",
  when = function(me, aim)
    return aim.target == me
  end,
  targets = {
    others = true,
    where = function(_, target, _, aim)
      return target.next == aim.user or aim.user.next == target
    end,
  },
  run = function(me, _, choice)
    me:swap_seats(choice.target)
  end,
})
