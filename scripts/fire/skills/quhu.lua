sgs.skill("quhu"):active({
  limit = "phase",
  targets = {
    where = function(me, target)
      return target.hp > me.hp and me:can_pindian(target)
    end,
  },
  run = function(me, choice)
    local tiger = choice.target
    local pindian = me:pindian(tiger)
    if pindian and pindian.winner == me then
      local prey = tiger.others:filter(function(other)
        return tiger:reaches(other)
      end)
      tiger:deal_damage(me:choose_player(prey, { prompt = "choose_prey" }), 1)
    else
      tiger:deal_damage(me, 1)
    end
  end,
})
