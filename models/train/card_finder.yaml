# An ultralytics pose model. One class, the card; four keypoints, its corners, clockwise from the start of a short side.
nc: 1
kpt_shape: [4, 2]
reg_max: 1
activation: torch.nn.ReLU()
backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Conv, [48, 3, 2]]
  - [-1, 1, Bottleneck, [48]]
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 1, Bottleneck, [96]] # 5: stride 16
  - [-1, 1, Conv, [128, 3, 2]]
  - [-1, 1, Bottleneck, [128]]
head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 5], 1, Concat, [1]]
  - [-1, 1, Conv, [96, 1, 1]]
  - [-1, 1, Bottleneck, [96]]
  - [[-1], 1, Pose, [nc, kpt_shape]]
