# Generated: `sgs new --refresh` rewrites this file.
base: lua51
globals:
  sgs.skill: { args: [{ type: "...", required: false }] }
  sgs.card: { args: [{ type: "...", required: false }] }
  sgs.mode: { args: [{ type: "...", required: false }] }
  sgs.list: { args: [{ type: "...", required: false }] }
  game.players: { any: true }
  game.all_players: { any: true }
  game.current: { any: true }
  game.dying: { any: true }
  game.phase: { any: true }
  game.round: { any: true }
  game.mode: { any: true }
  game.draw_pile: { any: true }
  game.discard_pile: { any: true }
  game.card_names: { any: true }
  game.unused_generals: { any: true }
  game.general: { method: true, args: [{ type: "...", required: false }] }
  game.tags: { method: true, args: [{ type: "...", required: false }] }
  game.enclosing: { method: true, args: [{ type: "...", required: false }] }
  game.history: { method: true, args: [{ type: "...", required: false }] }
  game.peek: { method: true, args: [{ type: "...", required: false }] }
  game.reveal: { method: true, args: [{ type: "...", required: false }] }
  game.move: { method: true, args: [{ type: "...", required: false }] }
  game.move_together: { method: true, args: [{ type: "...", required: false }] }
  game.create_card: { method: true, args: [{ type: "...", required: false }] }
  game.shuffle: { method: true, args: [{ type: "...", required: false }] }
  game.random: { method: true, args: [{ type: "...", required: false }] }
  game.raise: { method: true, args: [{ type: "...", required: false }] }
  game.end_phase: { method: true, args: [{ type: "...", required: false }] }
  game.end_turn: { method: true, args: [{ type: "...", required: false }] }
  game.check_victory: { method: true, args: [{ type: "...", required: false }] }
  game.finish: { method: true, args: [{ type: "...", required: false }] }
  game.offer_generals: { method: true, args: [{ type: "...", required: false }] }
  game.mark: { method: true, args: [{ type: "...", required: false }] }
  game.add_mark: { method: true, args: [{ type: "...", required: false }] }
  game.set_mark: { method: true, args: [{ type: "...", required: false }] }
  game.recall: { method: true, args: [{ type: "...", required: false }] }
  game.remember: { method: true, args: [{ type: "...", required: false }] }
  bit32.arshift: { args: [{ type: "...", required: false }] }
  bit32.band: { args: [{ type: "...", required: false }] }
  bit32.bnot: { args: [{ type: "...", required: false }] }
  bit32.bor: { args: [{ type: "...", required: false }] }
  bit32.btest: { args: [{ type: "...", required: false }] }
  bit32.bxor: { args: [{ type: "...", required: false }] }
  bit32.extract: { args: [{ type: "...", required: false }] }
  bit32.lrotate: { args: [{ type: "...", required: false }] }
  bit32.lshift: { args: [{ type: "...", required: false }] }
  bit32.replace: { args: [{ type: "...", required: false }] }
  bit32.rrotate: { args: [{ type: "...", required: false }] }
  bit32.rshift: { args: [{ type: "...", required: false }] }
  utf8.char: { args: [{ type: "...", required: false }] }
  utf8.codepoint: { args: [{ type: "...", required: false }] }
  utf8.codes: { args: [{ type: "...", required: false }] }
  utf8.len: { args: [{ type: "...", required: false }] }
  utf8.offset: { args: [{ type: "...", required: false }] }
  _G: { removed: true }
  collectgarbage: { removed: true }
  coroutine: { removed: true }
  debug: { removed: true }
  dofile: { removed: true }
  getfenv: { removed: true }
  io: { removed: true }
  load: { removed: true }
  loadfile: { removed: true }
  loadstring: { removed: true }
  math.randomseed: { removed: true }
  module: { removed: true }
  newproxy: { removed: true }
  os: { removed: true }
  package: { removed: true }
  setfenv: { removed: true }
  xpcall: { removed: true }
