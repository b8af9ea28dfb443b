sgs.skill("zhijian"):active({
  cards = { type = "equipment", from = "hand" },
  targets = {
    others = true,
    where = function(_, target, choice)
      return target:can_receive(choice.card)
    end,
  },
  run = function(me, choice)
    choice.target:place(choice.card)
    me:draw(1)
  end,
})
