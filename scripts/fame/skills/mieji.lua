local tricks = { type = { "trick", "delayed_trick" } }

local one_trick_or_two_others = {
  discard = {
    max = 2,
    where = function(_, card, choice)
      return not choice.card or not (choice.card:is(tricks) or card:is(tricks))
    end,
  },
  valid = function(_, choice)
    return #choice.cards == 2 or choice.cards:any(tricks)
  end,
  prompt = "trick_or_two_cards",
}

sgs.skill("mieji"):active({
  limit = "phase",
  cards = { type = tricks.type, color = "black", from = "hand" },
  targets = { others = true, holding = "hand" },
  run = function(me, choice)
    me:show(choice.card)
    game:move(choice.card, "draw_pile", { visible = true })
    local target = choice.target
    if not target:choose(one_trick_or_two_others) then
      target:ask_discard(#target.cards)
    end
  end,
})
