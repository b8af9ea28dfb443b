sgs.skill("fenwei", { limited = true }):on("specifying_target", {
  whose = "any",
  card = { type = "trick" },
  when = function(_, aim)
    return aim.first and #aim.use.targets >= 2
  end,
  targets = {
    min = 1,
    where = function(_, target, _, aim)
      return aim.use.targets:contains(target)
    end,
  },
  run = function(_, first_aim, choice)
    for _, aim in ipairs(first_aim.use.aims) do
      if choice.targets:contains(aim.target) then
        aim:make_ineffective()
      end
    end
  end,
})
