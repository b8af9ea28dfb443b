sgs.skill("liuli"):on("becoming_target", {
  card = "slash",
  discard = 1,
  targets = {
    range = "attack",
    where = function(_, target, _, aim)
      return aim.user:can_use(aim.card, target, { ignore_range = true })
    end,
  },
  run = function(_, aim, choice)
    aim:redirect(choice.target)
  end,
})
