sgs.skill("weather"):on("raised", {
  name = "harvest",
  whose = "any",
  run = function(me, crop)
    if me:choose_option({ "rain", "drought" }) == "rain" then
      crop:set_data(crop.data * 2)
    else
      crop:cancel()
    end
  end,
})
