sgs.skill("qiuyuan"):on("becoming_target", {
  card = "slash",
  targets = {
    others = true,
    where = function(_, target, _, aim)
      return target ~= aim.user
    end,
  },
  run = function(me, aim, choice)
    local target = choice.target
    local jink = target:choose_cards({ name = "jink", from = "hand", optional = true, prompt = "jink_or_be_target" })
    if jink then
      target:give(jink, me, { visible = true })
    elseif aim.use:can_add_target(target, { ignore_range = true }) then
      aim.use:add_target(target, { late = true })
    end
  end,
})
