sgs.skill("luanwu", { limited = true }):active({
  run = function(me)
    for _, player in ipairs(me.others) do
      local nearest = player.others:lowest(function(other)
        return player:distance_to(other)
      end)
      if not player:ask_use("slash", { among = nearest, prompt = "slash_nearest" }) then
        player:lose_hp(1)
      end
    end
  end,
})
