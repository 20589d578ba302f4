# An ultralytics pose model. One class, the corner index; two keypoints, the top of the rank and the bottom of the suit.
nc: 1
kpt_shape: [2, 2]
reg_max: 1
activation: torch.nn.ReLU()
backbone:
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Conv, [32, 3, 1]]
  - [-1, 1, Conv, [64, 3, 2]]
  - [-1, 1, Bottleneck, [64]] # 4: stride 8
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 1, Bottleneck, [96]]
  - [-1, 1, Conv, [32, 1, 1]]
head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 4], 1, Concat, [1]]
  - [-1, 1, Conv, [64, 1, 1]]
  - [-1, 1, Conv, [32, 3, 1]]
  - [[-1], 1, Pose, [nc, kpt_shape]]
