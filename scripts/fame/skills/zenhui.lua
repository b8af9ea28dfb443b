sgs.skill("zenhui"):on("specifying_target", {
  phase = "play",
  my_turn = true,
  limit = "phase",
  when = function(_, aim)
    local is_fit = aim.card:is("slash") or aim.card:is({ type = "trick", color = "black" })
    return is_fit and aim.first and #aim.use.targets == 1
  end,
  targets = {
    others = true,
    where = function(_, target, _, aim)
      return target ~= aim.target and aim.use:can_add_target(target)
    end,
  },
  run = function(me, aim, choice)
    local target = choice.target
    local gift = target:choose_cards({ optional = true, prompt = "give_or_be_target" })
    if gift then
      target:give(gift, me)
      aim.use:set_user(target)
    else
      aim.use:add_target(target, { own_victim = true })
    end
  end,
})
