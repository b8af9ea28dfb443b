local yanzhu = sgs.skill("yanzhu")

yanzhu:active({
  limit = "phase",
  targets = { others = true, holding = "cards" },
  run = function(me, choice)
    local guest = choice.target
    if #guest.equipment == 0 then
      guest:ask_discard(1)
    elseif not guest:ask_discard({ optional = true, prompt = "or_yield_equipment" }) then
      me:take(guest.equipment)
      me:lose_skill(yanzhu)
    end
  end,
})
