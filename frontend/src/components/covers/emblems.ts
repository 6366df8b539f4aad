import * as icons from '@lucide/vue'
import type { Component } from 'vue'

/** Everyday words, and the drawing that stands for them on an item with no picture. */
const WORDS: [Component, string][] = [
  [icons.CookingPot, 'pot pan skillet wok casserole crock steamer cooking kitchen cookware'],
  [icons.Wheat, 'bread sourdough baker bakery baking pasta flour'],
  [icons.ChefHat, 'chef recipe cook knife'],
  [icons.Soup, 'soup bowl food dinner spice'],
  [icons.Coffee, 'coffee tea mug cup teacup teapot café'],
  [icons.CakeSlice, 'cake dessert'],
  [icons.Wine, 'wine bottle drink'],
  [icons.Telescope, 'telescope astronomer astronomy comet'],
  [icons.Binoculars, 'binoculars'],
  [icons.Moon, 'moon sleep night'],
  [icons.Orbit, 'planet orrery space'],
  [icons.Star, 'star'],
  [icons.Rocket, 'rocket'],
  [icons.Microscope, 'microscope'],
  [icons.FlaskConical, 'science laboratory chemistry'],
  [icons.Cog, 'engine machine motor'],
  [icons.Tent, 'tent camp camping'],
  [icons.Backpack, 'backpack pack rucksack pannier'],
  [icons.ShoppingBag, 'bag handbag tote'],
  [icons.Flame, 'stove candle fire'],
  [icons.Compass, 'compass astrolabe adventure'],
  [icons.Shirt, 'shirt jacket coat dress clothing fashion'],
  [icons.Clock, 'clock timeline'],
  [icons.Watch, 'watch'],
  [icons.Sailboat, 'ship boat kayak sailing ferry harbour sailor'],
  [icons.Mountain, 'mountain outdoors hiking trail'],
  [icons.Flashlight, 'torch flashlight'],
  [icons.Map, 'map atlas'],
  [icons.Globe, 'globe world'],
  [icons.Landmark, 'history museum aqueduct politics'],
  [icons.Castle, 'castle trebuchet fort'],
  [icons.Mail, 'letter envelope'],
  [icons.Archive, 'archive storage'],
  [icons.Dices, 'game dice'],
  [icons.Puzzle, 'puzzle jigsaw crossword'],
  [icons.FingerprintPattern, 'mystery detective crime murder'],
  [icons.KeyRound, 'key lock cipher security'],
  [icons.Keyboard, 'keyboard'],
  [icons.Headphones, 'headphones earbuds audio'],
  [icons.Laptop, 'laptop computer software'],
  [icons.Smartphone, 'phone smartphone tablet reader'],
  [icons.Cpu, 'technology electronics tech'],
  [icons.Bot, 'robot'],
  [icons.Wrench, 'tool toolkit repair'],
  [icons.Printer, 'printer'],
  [icons.CloudSun, 'weather climate'],
  [icons.Plug, 'plug charger adapter cable battery'],
  [icons.Server, 'server'],
  [icons.Palette, 'art painting paint watercolour'],
  [icons.Brush, 'brush ink'],
  [icons.NotebookPen, 'notebook sketchbook journal planner workbook stationery'],
  [icons.BookOpen, 'book album library'],
  [icons.Guitar, 'guitar ukulele'],
  [icons.Piano, 'piano'],
  [icons.Disc3, 'turntable record vinyl'],
  [icons.Music, 'music concert'],
  [icons.Camera, 'camera photo'],
  [icons.Clapperboard, 'film movie cinema'],
  [icons.Sprout, 'garden seed plant herb vegetable'],
  [icons.Flower2, 'flower wildflower rose'],
  [icons.Scissors, 'scissors secateurs craft'],
  [icons.Bird, 'bird nest'],
  [icons.PawPrint, 'dog cat pet animal'],
  [icons.Armchair, 'armchair chair sofa cushion furniture'],
  [icons.Lamp, 'lamp light lantern'],
  [icons.House, 'home house'],
  [icons.Luggage, 'suitcase luggage'],
  [icons.Plane, 'travel flight holiday'],
  [icons.TrainFront, 'train railway'],
  [icons.Car, 'car'],
  [icons.Footprints, 'shoe boot sock running'],
  [icons.Bike, 'bike bicycle cycling'],
  [icons.Glasses, 'glasses goggles sunglasses'],
  [icons.Volleyball, 'ball football'],
  [icons.Trophy, 'sport'],
  [icons.Dumbbell, 'fitness gym yoga'],
  [icons.Wallet, 'wallet purse'],
  [icons.PiggyBank, 'money budget finance business'],
  [icons.Coins, 'coin'],
  [icons.Blocks, 'toy family child children baby'],
  [icons.Gift, 'gift christmas party'],
  [icons.Heart, 'heart love health romance'],
  [icons.Gem, 'necklace bracelet earring jewellery jewelry'],
]
const EMBLEMS = new Map(WORDS.flatMap(([icon, words]) => words.split(' ').map((word) => [word, icon] as const)))

/** The drawing for the first of these phrases that has one. An English name ends in its noun, so later words win. */
export function emblem(phrases: string[]): Component | undefined {
  return phrases
    .flatMap(
      (phrase) =>
        phrase
          .toLowerCase()
          .match(/\p{L}+/gu)
          ?.reverse() ?? [],
    )
    .map((word) => EMBLEMS.get(word) ?? EMBLEMS.get(word.replace(/s$/, '')))
    .find(Boolean)
}
