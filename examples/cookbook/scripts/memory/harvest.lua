sgs.skill("harvest", { compulsory = true }):on("phase_start", {
  phase = "start",
  run = function(me)
    local crop = game:raise("harvest", me, 1)
    if not crop.stopped then
      me:draw(crop.data)
    end
  end,
})
