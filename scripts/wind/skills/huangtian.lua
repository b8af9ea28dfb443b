sgs.skill("huangtian", { lord = true }):active({
  whose = "other",
  limit = "phase",
  cards = { name = { "jink", "lightning" }, from = "hand" },
  targets = {
    where = function(me, target)
      return target == me
    end,
  },
  when = function(_, user)
    return user.kingdom == "qun"
  end,
  run = function(me, choice)
    choice.player:give(choice.card, me)
  end,
})
