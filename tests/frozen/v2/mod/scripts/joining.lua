local drag_in = sgs.skill("drag_in")

drag_in:on("specifying_target", {
  limit = "phase",
  targets = {
    where = function(_, target, _, aim)
      return aim.use:can_add_target(target, { ignore_range = true })
    end,
  },
  run = function(_, aim, choice)
    aim.use:add_target(choice.target, { own_victim = true, late = true })
  end,
})

sgs.skill("proxy"):on("card_used", {
  targets = { others = true },
  run = function(_, use, choice)
    use:set_user(choice.target)
  end,
})

sgs.skill("soup_kitchen"):convert({
  whose = "other",
  into = { "duel", "peach", "jink" },
  virtual = true,
  on_owner = true,
  cards = {
    from = function(me)
      return me.cards
    end,
  },
  run = function(_, choice)
    game:move(choice.cards, "draw_pile")
  end,
})

sgs.skill("spare_part"):active({
  cards = 1,
  targets = {
    where = function(me, target, choice)
      return me:can_use("duel", target, { parts = choice.card })
    end,
  },
  run = function(me, choice)
    me:use_card("duel", choice.target, { parts = choice.card })
  end,
})

sgs.skill("smuggle", { compulsory = true }):on("cards_moving", {
  discarded = true,
  run = function(me, move)
    move:redirect(move:discarded(me), me.next)
  end,
})
