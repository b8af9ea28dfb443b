sgs.skill("heg_luoshen"):on("phase_start", {
  phase = "start",
  run = function(me)
    local black = sgs.list()
    repeat
      local card = me:judge({ keep = true })
      if not card or card.color ~= "black" then
        break
      end
      black = black:with(card)
    until not me:confirm()
    me:take(black:filter({ zone = "processing" }))
  end,
})
