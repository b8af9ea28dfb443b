sgs.skill("roulin", { compulsory = true }):on({ "target_specified", "became_target" }, {
  card = "slash",
  when = function(me, aim)
    local opponent = aim.user == me and aim.target or aim.user
    return opponent.gender == "female"
  end,
  run = function(_, aim)
    aim:require_answers(2)
  end,
})
