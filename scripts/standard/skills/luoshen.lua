sgs.skill("luoshen"):on("phase_start", {
  phase = "start",
  run = function(me)
    repeat
      local card = me:judge({ keep = true })
      if card.color ~= "black" then
        return
      end
      me:take(card)
    until not me:confirm()
  end,
})
