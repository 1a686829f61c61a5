"""Invented ships, people and missions."""

SHIPS = """
Halcyon Meridian Tamarind Kestrel Solace Ardent Wayfarer Lodestar Peregrine Larkspur Corvina Thistledown
Ember Quillon Vesper Marlinspike Sundial Juniper Anselm Borealis Calloway Driftwood Evenfall Fairweather
Gossamer Highwater Ironbark Jacaranda Kingfisher Longreach Mistral Northwind Oriel Palisade Quicksilver
Redoubt Saltmarsh Tern Umbriel Verity Windrush Yarrow Zephyrine Alder Bellwether Cinnabar Dunlin Eider
Fulmar Gannet Harrier Isinglass Jonquil Kittiwake Lapwing Merganser Nightjar Osprey Petrel Rowan Sanderling
Teal Whimbrel Ōkami Libuše
""".split()
GIVEN = """
Ilse Tovan Amara Renzo Sela Dario Yuki Oskar Nadia Kwame Liora Teodor Mirren Anand Brisa Corwin Ezra Farah
Goran Hana Ivo Jorun Kiri Leander Maeve Niko Oona Pavel Rhea Soren Talia Ulric Vesna Wren Ximena Zoran
""".split()
FAMILY = """
Varga Rell Osei Marchetti Lindqvist Okonkwo Tanabe Brandt Haddad Sorrel Quill Dravik Achebe Belcourt
Castellan Dunmore Eskola Ferreira Galloway Holt Ibarra Jessup Kovac Lazar Mbeki Navarro Ostrander Pryce
Rasmussen Sato Thorne Ulvane Voss Whitlock Yun Zabala
""".split()
CLASSES = {
    "Heavy cruiser": 442,
    "Explorer": 820,
    "Light cruiser": 310,
    "Frigate": 190,
    "Escort": 85,
    "Surveyor": 120,
}
TASK_FORCES = ("Third Fleet", "Reach Patrol", "Survey Command", "Home Squadron")
MISSIONS = (
    "Ion storm rescue",
    "Convoy under attack",
    "Border patrol",
    "First contact at Serrin",
    "Plague relief",
    "Derelict in the shoals",
    "Smugglers at the relay",
    "Charting the Lantern Nebula",
    "Colony evacuation",
    "Subspace rupture",
    "Treaty escort",
    "Distress call",
)
PLACES = ("Corvane Gap", "Tessaly", "the Ashen Shoals", "Orrin's Star", "Veil Station", "Nine Moons", "Karst")
RIVALS = "Veyl Compact"
STORY = "Built for the long patrols of the **Lantern Reach**, and rarely seen in port."
