sgs.skill("double_sword"):on("target_specified", {
  card = "slash",
  when = function(me, aim)
    local have_genders = me.gender ~= "none" and aim.target.gender ~= "none"
    return have_genders and aim.target.gender ~= me.gender
  end,
  run = function(me, aim)
    if not aim.target:ask_discard({ from = "hand", optional = true, prompt = "or_let_draw" }) then
      me:draw(1)
    end
  end,
})
