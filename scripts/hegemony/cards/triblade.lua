sgs.skill("triblade"):on("damage_dealt", {
  card = "slash",
  direct = true,
  when = function(_, damage)
    return damage.target.alive
  end,
  discard = { from = "hand" },
  targets = {
    others = true,
    where = function(_, target, _, damage)
      return damage.target:distance_to(target) == 1
    end,
  },
  run = function(me, _, choice)
    me:deal_damage(choice.target, 1)
  end,
})
