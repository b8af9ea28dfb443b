local fencheng = sgs.skill("fencheng", { limited = true })

fencheng:active({
  run = function(me)
    local least = 1
    for _, player in ipairs(me.others) do
      local discarded = player:ask_discard({ min = least, optional = true, prompt = "discard_or_burn" })
      if discarded then
        least = #discarded + 1
      elseif player.alive then
        least = 1
        me:deal_damage(player, fencheng.params.damage, { element = "fire" })
      end
    end
  end,
})
